<?xml version="1.0"?>
<testsuites name="carom on step" tests="1" failures="1" errors="0" time="0.002">
  <testsuite name="scenes" tests="1" failures="1" errors="0" skipped="0">
    <testcase classname="carom.scenes" name="shards/1/tunnelling-pool-1.json">
      <failure message="Ball 0 went through ball 1 at t = 0.0041667 s, moving 41.7 units a step; its path cut 24 deep." type="shards/1/tunnelling-pool-1.json">FAIL tunnelling   shards/1/tunnelling-pool-1.json
  Ball 0 went through ball 1 at t = 0.0041667 s, moving 41.7 units a step; its path cut 24 deep.
  carom replay shards/1/tunnelling-pool-1.json --engine step</failure>
    </testcase>
  </testsuite>
</testsuites>
