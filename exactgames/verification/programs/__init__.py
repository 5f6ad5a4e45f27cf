"""Testing another program: send it cases, judge its answers, and shrink a failure."""
