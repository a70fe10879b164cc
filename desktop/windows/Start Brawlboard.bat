@echo off
setlocal
title Brawlboard
rem Explorer lets a file be opened inside a zip, and then unpacks that file alone.
if not exist "%~dp0python\python.exe" goto still_zipped

rem Windows 10 on ARM, and 32-bit Windows, cannot run this Python.
"%~dp0python\python.exe" -c ""
if not %errorlevel% == 0 goto cannot_run

echo Starting Brawlboard. Leave this window open while you use it.
"%~dp0python\python.exe" -m brawlboard serve --open %*
if %errorlevel% == 0 exit /b 0
goto keep_window

:still_zipped
echo Brawlboard must be unpacked first.
echo Right-click the zip and choose Extract All. Then open Start Brawlboard in the new folder.
goto keep_window

:cannot_run
echo Brawlboard needs 64-bit Windows 10 or 11. On an ARM laptop, it needs Windows 11.
echo If that is what you have, unpack the zip again, and see whether your antivirus has blocked it.

:keep_window
echo.
pause
exit /b 1
