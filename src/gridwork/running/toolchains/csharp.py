"""Building C# with the .NET SDK, or with the older compilers of Mono and the .NET Framework."""

import json
import sys
from pathlib import Path

from gridwork.judging.protocol import CompileError
from gridwork.running import stacks
from gridwork.running.building import Build
from gridwork.running.discovery import newest_first

_FLAGS = "-nologo", "-utf8output", "-optimize+", "-unsafe"
# A project that `dotnet new console` or Visual Studio makes has these without saying so.
_IMPLICIT = "", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks"
_VARIABLES = {
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_EnableWriteXorExecute": "0",  # it maps a file that is larger than the limit on files
    "DOTNET_gcConcurrent": "0",
}
# Only Linux lets the first thread's stack grow, so elsewhere this program starts the learner's.
_IN_A_THREAD = """
using System.Reflection;
var main = Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "main.dll")).EntryPoint;
var arguments = main.GetParameters().Length == 0 ? null : new object[] { args };
new Thread(() => Environment.ExitCode =
    main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) as int? ?? 0,
    MEGABYTES << 20).Start();
"""


def framework(build: Build) -> list[str]:
    flags = *_FLAGS, "-debug", "-r:System.Numerics.dll", *build.defined("-define:ONLINE_JUDGE")
    build.compile(build.renamed("main.cs"), *flags)
    binary = build.folder / "main.exe"
    stacks.enlarge(binary, build.megabytes)
    runtime = [] if sys.platform == "win32" else [build.runtime("mono"), "--debug"]
    return [*runtime, str(binary)]


def dotnet(build: Build) -> list[str]:
    """Call the SDK's compiler directly, which is several times quicker than `dotnet build`."""
    root, folder = Path(build.tool).resolve().parent, build.folder
    compilers = newest_first(root.glob("sdk/*/Roslyn/bincore/csc.dll"))
    libraries = newest_first(root.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net*"))
    if not (compilers and libraries):
        raise CompileError(f"{root} has no .NET SDK")
    build.workspace.variables |= _VARIABLES
    references = (f'-r:"{path}"\n' for path in libraries[0].glob("*.dll"))
    (folder / "references.rsp").write_text("".join(references), "utf-8")
    (folder / "usings.cs").write_text("".join(f"global using System{one};" for one in _IMPLICIT))
    runtime = {"name": "Microsoft.NETCore.App", "version": f"{libraries[0].name[3:]}.0"}
    configuration = json.dumps({"runtimeOptions": {"framework": runtime}})

    def compiled(source: Path, *flags: str) -> Path:
        words = "@references.rsp", "usings.cs", source.name, f"-out:{source.stem}.dll", *flags
        build.workspace.compile([build.tool, str(compilers[0]), *_FLAGS, *words], folder)
        source.with_suffix(".runtimeconfig.json").write_text(configuration)
        return source.with_suffix(".dll")

    flags = "-debug:embedded", *build.defined("-define:ONLINE_JUDGE"), *build.settings.flags
    program = compiled(build.renamed("main.cs"), *build.linked_from(folder), *flags)
    if sys.platform != "linux":
        megabytes = str(min(build.megabytes, stacks.MOST_MEGABYTES))
        (folder / "start.cs").write_text(_IN_A_THREAD.replace("MEGABYTES", megabytes))
        program = compiled(folder / "start.cs")
    return [build.tool, str(program)]
