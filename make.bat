@echo off
rem For Windows, which has no make: "make demo", "make test", "make site" and "make serve".
setlocal
cd /d "%~dp0"
set BIN=.venv\Scripts
set WORD=%~1
if "%WORD%"=="" set WORD=demo
for %%W in (demo test site serve) do if /i "%WORD%"=="%%W" goto known
echo make.bat knows only these words: demo, test, site, serve.
exit /b 2

:known
if not exist %BIN%\python.exe py -3 -m venv .venv 2>nul
if not exist %BIN%\python.exe python -m venv .venv
if not exist %BIN%\python.exe (
  echo Python 3.11 or newer is needed. To install it, run: winget install Python.Python.3.12
  exit /b 2
)
if /i "%WORD%"=="test" goto test

rem Not an editable install: that breaks in a folder with a Cyrillic name.
rem With the build tool kept, only the first install needs the network.
set PIP_DISABLE_PIP_VERSION_CHECK=1
%BIN%\python.exe -m pip install --quiet hatchling
if errorlevel 1 exit /b 2
%BIN%\python.exe -m pip install --quiet --no-build-isolation .
if errorlevel 1 exit /b 2
if /i "%WORD%"=="site" goto site
if /i "%WORD%"=="serve" goto serve
%BIN%\gridwork.exe solve dance src\gridwork\problems\dance\samples\1.in
exit /b %errorlevel%

:site
%BIN%\gridwork.exe site --force -o build\site %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:serve
%BIN%\gridwork.exe serve %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:test
%BIN%\python.exe -m pip install --quiet ".[test]"
if errorlevel 1 exit /b 2
%BIN%\python.exe -m pytest -n auto --dist worksteal -m "not toolchain and not posix"
exit /b %errorlevel%
