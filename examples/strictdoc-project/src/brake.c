/* @relation(SW-2, scope=function) */
void apply_brake(volatile int *valve) { *valve = 1; }
