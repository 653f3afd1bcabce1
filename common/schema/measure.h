/* Include measure/value.h instead. */
#include "measure/value.h"
#include "schema/benchmark.h"
#include "schema/header/clues.h"
