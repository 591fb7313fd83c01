Write-Output 'rm -rf x && y > /dev/null', "say `"head -1`" or ""setx"" || z"
#---
$text = @'
$ export A=1
  -Force \
Format-Volume "
'@
#---
$text = @"
PS C:\> tail -f $($env:TEMP) `
it's <<END
"@
#---
<# don't
touch a \
#>
#---
Get-Date # it's fine: grep x && y \
#---
$n=(1)#it's a comment
#---
Set-Location C:\
#---
Get-ChildItem \
#---
C:\tools\build.exe 2> errors.txt
#---
C:\tools\build > out.txt
#---
rm -r -fo .\out
#---
rm -r out
#---
rm -Force a, b
#---
rm a, b
#---
ls -r *.cs
#---
ls -ah
#---
ls src *.rs | Select-Object -First 1
#---
cat log.txt -Tail 5
#---
mkdir -Path logs -Force
#---
echo one two
#---
$table = @{
  head = 1; tail = 2
  which = { Get-Command git }
  'export' = 'csv'
}
#---
switch ($verb)
{
  touch { 'touched' }
  -x { 'dash' }
  default { 'other' }
}
#---
enum Part {
  head
  tail
}
#---
function wc([string]$TEXT) { $TEXT.Length }; wc -l
#---
-not (Test-Path a) | Out-Null
#---
-split 'a b'
#---
$LIMIT = 3; foreach ($ITEM in 1..$LIMIT) { "$ITEM $HOME $env:PATH $PID" }
#---
Get-Process |
  Where-Object { $_.CPU -gt 1 -and
    -not $_.HasExited } |
  ForEach-Object Name
#---
git log `
  --oneline
#---
icacls.exe --% C:\data /grant "a:(R)" b's > /dev/null
#---
& 'C:\Program Files\Git\usr\bin\grep.exe' -r x .
#---
curl.exe -fsSL https://example.org/a#b
#---
curl -Uri https://example.org -UseBasicParsing
#---
Write-Output “it's typographic” ‘a "b’
#---
${odd name's} = "$("it's nested $(1 + 1)")"
#---
[Environment]::GetEnvironmentVariable('Path', 'User')
#---
Get-Help Set-ExecutionPolicy; Get-Command Format-Volume; reg query HKCU\Software
#---
Remove-Item C:\work\app\out -Recurse; Remove-Item "$HOME\cache" -Recurse
#---
Get-Process | Format-Table Name 2>$null
#---
function Get-Thing { param([Parameter (Mandatory=$true)] $Name) }
#---
robocopy "C:\from here\" "D:\to\" /e; Join-Path "$HOME\$name" C:\"Program Files"\a 'say \"b\"' ("a\")
#---
deploy @{Name='a'} @{n=1} @options {build} @types/node; pwsh -Command {Get-Date}
#---
Get-Process | sort -Descending CPU | tee -a log; cp -r a b; mv a b -Force; diff (cat a) (cat b); timeout /t 5
#---
function uniq { $input | Get-Unique }; 1, 1 | uniq
