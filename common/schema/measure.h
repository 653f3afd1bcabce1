#include "schema/header/clues.h"
