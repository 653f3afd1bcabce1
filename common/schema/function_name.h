/* What a programmer would call a function, from the name that a CPU profiler gives it. */
#ifndef SCHEMA_FUNCTION_NAME_H
#define SCHEMA_FUNCTION_NAME_H

#include "base/buffer.h"

/*
 * Adds the name without its return type, template arguments and parameters.  Its scopes stay, since
 * many classes have a method of one name: std::vector<int>::resize(long) is std::vector::resize.
 * A GPU kernel that only wraps a functor is named as schema/kernel_name.h does.
 */
void function_name_add(struct buffer *out, struct span name);

/*
 * Such a name without its outermost namespace, class or folder; or an empty span if nothing that
 * has a meaning would be left.  An operator or a lambda keeps its class.
 */
struct span function_name_without_scope(struct span name);

#endif
