@echo off
rem Serves this computer and the phones on its network, and opens the browser.
title Umpire
"%~dp0umpire.exe" serve --lan --open %*
rem The window stays open if there is an error to read.
if errorlevel 1 pause
