#!/bin/sh
# Writes this machine's load as a row of CSV every second, to try --follow on:
#   samples/load-log.sh >load.csv & sheetview --follow load.csv
echo time,load,running,processes
while read -r load _ _ tasks _ </proc/loadavg; do
  echo "$(date +%T),$load,${tasks%/*},${tasks#*/}" || exit
  sleep 1
done
