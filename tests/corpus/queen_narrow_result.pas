program queen;
var number, row, column: array[1..90000] of longint;
    place: array[1..300, 1..300] of longint;
    m, n, k, i, j, count, value: longint;
    possible: boolean;
procedure exchange(var a, b: longint);
var kept: longint;
begin kept := a; a := b; b := kept end;
procedure sort(low, high: longint);
var i, j, pivot: longint;
begin
  i := low; j := high; pivot := number[low + random(high - low + 1)];
  repeat
    while number[i] < pivot do inc(i);
    while number[j] > pivot do dec(j);
    if i <= j then begin
      exchange(number[i], number[j]); exchange(row[i], row[j]); exchange(column[i], column[j]);
      inc(i); dec(j)
    end
  until i > j;
  if low < j then sort(low, j);
  if i < high then sort(i, high)
end;
function next: smallint;
var given: longint;
begin read(given); next := given end;
begin
  read(m, n, k);
  for i := 1 to m do
    for j := 1 to n do begin
      value := next;
      if value > 0 then begin
        inc(count); number[count] := value; row[count] := i; column[count] := j
      end
    end;
  possible := count = k + 1;
  if possible then sort(1, count);
  for i := 2 to count do begin
    if number[i] = number[i - 1] then possible := false;
    if (row[i] <> row[i - 1]) and (column[i] <> column[i - 1]) then
      if abs(row[i] - row[i - 1]) <> abs(column[i] - column[i - 1]) then possible := false
  end;
  for i := 1 to count do place[row[i], column[i]] := i;
  if not possible then writeln('Wrong Board')
  else for i := 1 to m do begin
    for j := 1 to n do write(place[i, j], ' ');
    writeln
  end
end.
