/* Short names for the functions of CPU profiles. */
#include "schema/function_name.h"
#include "check.h"

/* A name, and then each shorter form, with " > " between them. */
static const char *const cases[][2] = {
    {"main", "main"},
    {"pow@@GLIBC_2.29", "pow"},
    {"pow@plt", "pow@plt"},
    {"msort_with_tmp.part.0", "msort_with_tmp.part.0"},
    {"solve._omp_fn.0", "solve._omp_fn.0"},
    {"[libm.so.6]", "[libm.so.6]"},
    {"f(int) [clone .cold]", "f"},
    {"unsigned long std::vector<int, A<int> >::size<2>(void (*)(int)) const &",
     "std::vector::size > vector::size > size"},
    {"T gmx::square(T) [with T = float]", "gmx::square > square"},
    {"(anonymous namespace)::Grid::fill(double)", "Grid::fill > fill"},
    {"geo::Mesh::operator()(int) const", "geo::Mesh::operator() > Mesh::operator()"},
    {"std::map<int, int>::operator[]", "std::map::operator[] > map::operator[]"},
    {"bool std::operator< <char>(S<char> const&)", "std::operator<"},
    {"It<int>::operator->() const", "It::operator->"},
    {"operator new(unsigned long)", "operator new"},
    {"main::{lambda(double, double)#2}::operator()(double, double) const",
     "main::{lambda#2}::operator()"},
    {"run(int)::Local::go()", "run::Local::go > Local::go > go"},
    {"<alloc::vec::Vec<T> as core::ops::Drop>::drop",
     "alloc::vec::Vec::drop > vec::Vec::drop > Vec::drop > drop"},
    {"Lio/netty/Loop.run", "Lio/netty/Loop.run > netty/Loop.run > Loop.run > run"},
    {"net/http.(*conn).serve", "net/http.(*conn).serve > http.(*conn).serve > serve"},
    {"forward (lib/model.py:12)", "forward (lib/model.py:12)"},
    {"nn/module.py(1501): call", "nn/module.py(1501): call > module.py(1501): call > call"},
    {"Memcpy HtoD (Pageable -> Device)", "Memcpy HtoD (Pageable -> Device)"},
    {"<module>", "<module>"},
    {"a::f<b::c", "a::f > f"},
    {"Lio/Loop.read(Lio/Buffer:I)V", "Lio/Loop.read > Loop.read > read"},
    {"Lio/Loop.read(Lio/Buf", "Lio/Loop.read > Loop.read > read"},
    {"_ZN3geo4Mesh6smoothEi", "smooth"},
    {"void at::native::vectorized_elementwise_kernel<4, at::native::MulFunctor<float> >(int)",
     "elementwise Mul"},
};

int
main(void)
{
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct buffer name = {0}, forms = {0};

		function_name_add(&name, span_of(cases[i][0]));
		for (struct span rest = buffer_span(&name); rest.length;
		     rest = function_name_without_scope(rest))
			buffer_format(&forms, "%s%.*s", forms.length ? " > " : "", SPAN_ARGS(rest));
		CHECK(span_is(buffer_span(&forms), cases[i][1]), "%s gives %s", cases[i][0],
		      buffer_string(&forms));
		buffer_free(&name);
		buffer_free(&forms);
	}
	return check_finish();
}
