#!/usr/bin/env bats
# Two things that would make pixels differ between machines, and that no run on one machine can reveal.
load common

@test "the program has no fused multiply-add" {
    objdump -d "$OVERFLY" >code
    grep -q sqrt code
    run -1 grep -E $'\t(vfn?m(add|sub)|fn?m(add|sub)\t|fml[as]\t)' code
}

@test "the program calls none of libm's inexact functions" {
    nm -u "$OVERFLY" >imports
    grep -q cJSON imports
    run -1 grep -E ' (a?(sin|cos|tan)h?|sincos|atan2|exp2?|log(2|10)?|pow|hypot|cbrt)f?(@|$)' imports
}
