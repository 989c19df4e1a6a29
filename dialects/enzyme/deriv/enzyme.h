/* Asks gomlir for derivatives from C and C++, by Enzyme's convention. "gomlir header" prints this file.
 *
 * Nothing defines what it declares. A program links once "gomlir opt --enzyme" has replaced the requests:
 *
 *   clang -O2 -S -emit-llvm prog.c -o - | gomlir translate --import-llvm | gomlir opt --enzyme --canonicalize |
 *     gomlir translate --mlir-to-llvmir | clang -O2 -x ir - -lm
 */
#ifndef GOMLIR_ENZYME_H
#define GOMLIR_ENZYME_H

#include <stddef.h>

/* Markers of the next argument. */
extern int enzyme_const;           /* it has no derivative */
extern int enzyme_out;             /* the request returns the derivative by it */
extern int enzyme_dup;             /* its shadows follow it */
extern int enzyme_dupnoneed;       /* the same, and what is written to it is of no interest */
extern int enzyme_dupv;            /* a stride in bytes, the pointer, and the first of shadows that lie so far apart */
extern int enzyme_dupnoneedv;      /* enzyme_dupnoneed with a stride */
extern int enzyme_byref;           /* its size in bytes, and then its address */
extern int enzyme_not_overwritten; /* changes nothing: gomlir finds that out */

/* Markers of a whole request. */
extern int enzyme_interleave;       /* all the shadows follow, in order, and none stands beside its argument */
extern int enzyme_width;            /* a constant: how many shadows, seeds and derivatives there are of each */
extern int enzyme_primal_return;    /* return the function's result first */
extern int enzyme_noret;            /* do not return the function's result */
extern int enzyme_const_return;     /* the result has no derivative */
extern int enzyme_active_return;    /* the result is seeded, as a float is anyway */
extern int enzyme_dup_return;       /* the result has a shadow */
extern int enzyme_runtime_activity; /* memory that is passed as its own shadow is constant */
extern int enzyme_strong_zero;      /* a zero derivative wins over an infinite or NaN factor */
extern int enzyme_tape;             /* a pointer to the __enzyme_augmentsize bytes that hold the tape */
extern int enzyme_allocated;        /* the number of those bytes */
extern int enzyme_nofree;           /* __enzyme_reverse leaves the tape for another call */

/* Markers of an argument of __enzyme_batch. */
extern int enzyme_vector; /* a value for each lane, which is the default */
extern int enzyme_scalar; /* one value for all lanes */
extern int enzyme_buffer; /* a stride in bytes, and the first of pointers that lie so far apart */

/* Clang must not merge two requests into one whose markers depend on a branch. */
#define ENZYME_REQUEST __attribute__((nomerge))

#ifdef __cplusplus
/* The result's type is the template's argument, as in __enzyme_autodiff<Gradient>(f, x, y). */
#define ENZYME_DECLARE_(type, name) template <typename Result = type> ENZYME_REQUEST Result name(...)
#else
/* For another type of result, declare a longer name: ENZYME_REQUEST struct gradient __enzyme_autodiff_xy(void *, ...); */
#define ENZYME_DECLARE_(type, name) ENZYME_REQUEST type name(void *, ...)
#endif

ENZYME_DECLARE_(double, __enzyme_autodiff);      /* reverse mode */
ENZYME_DECLARE_(double, __enzyme_fwddiff);       /* forward mode */
ENZYME_DECLARE_(void *, __enzyme_augmentfwd);    /* the forward sweep, which returns the tape and the result */
ENZYME_DECLARE_(double, __enzyme_reverse);       /* the reverse sweep: the same arguments, any seeds, and the tape */
ENZYME_DECLARE_(size_t, __enzyme_augmentsize);   /* the bytes that enzyme_tape needs */
ENZYME_DECLARE_(void, __enzyme_batch);           /* calls the function once for each of enzyme_width lanes */
ENZYME_DECLARE_(double, __enzyme_call_inactive); /* calls the function, and passes no derivative */
#undef ENZYME_DECLARE_

#ifdef __cplusplus
extern "C" {
#endif

/* Returns its argument, with no derivative. */
__attribute__((nothrow, const)) double __enzyme_ignore_derivatives(double);

/* Say what some bytes hold, where a function only copies them. */
__attribute__((nothrow)) void __enzyme_double(const void *, size_t);
__attribute__((nothrow)) void __enzyme_float(const void *, size_t);
__attribute__((nothrow)) void __enzyme_integer(const void *, size_t);
__attribute__((nothrow)) void __enzyme_pointer(const void *, size_t);

/* Returns the shadow of a function pointer or a vtable, which in gomlir is the pointer itself. */
__attribute__((nothrow, const)) void *__enzyme_virtualreverse(void *);

__attribute__((nothrow, nomerge)) void __enzyme_checkpoint(long count);

#ifdef __cplusplus
}
#endif

/* In the body of a loop, has reverse mode keep only so many of its states and compute the others again. 0 is the default number. */
#define ENZYME_CHECKPOINT(count) __enzyme_checkpoint(count)

/* Goes before the definition of a function that is registered below, so that clang leaves its calls for gomlir to find.
 * The function is optimised after "gomlir opt --enzyme". */
#define ENZYME_KEPT_ noinline, optnone, annotate("gomlir_keep")
#define ENZYME_KEEP __attribute__((ENZYME_KEPT_))

/* These keep a function and register it at once, as in __attribute__((enzyme_inactive)) double f(double x) {...}. */
#define enzyme_inactive ENZYME_KEPT_, annotate("enzyme_inactive")
#define enzyme_function_like(name) ENZYME_KEPT_, annotate("enzyme_function_like=" name)

#define ENZYME_PASTE_(kind, number) kind##_##number
#define ENZYME_NAME_(kind, number) ENZYME_PASTE_(kind, number)
#define ENZYME_REGISTER_(kind, ...) __attribute__((used)) static void *const ENZYME_NAME_(kind, __COUNTER__)[] = {__VA_ARGS__}

/* A forward rule. It takes each float and pointer with its shadow, and returns a struct of the result and its tangent. */
#define ENZYME_DERIVATIVE(function, rule) ENZYME_REGISTER_(__enzyme_register_derivative, (void *)function, (void *)rule)

/* A reverse rule. Both halves take each pointer with its shadow. The first returns a struct of a tape and the result. The
 * second also takes the result's adjoint and the tape, and returns the derivatives by the floats. */
#define ENZYME_GRADIENT(function, forward, reverse) \
  ENZYME_REGISTER_(__enzyme_register_gradient, (void *)function, (void *)forward, (void *)reverse)

/* The function has the derivative of one of the maths library, such as "log1p". */
#define ENZYME_FUNCTION_LIKE(function, name) ENZYME_REGISTER_(__enzyme_function_like, (void *)function, (void *)name)

/* No derivative flows through the function, or through the global variable. */
#define ENZYME_INACTIVE_FUNCTION(function) ENZYME_REGISTER_(__enzyme_inactivefn, (void *)function)
#define ENZYME_INACTIVE_GLOBAL(variable) ENZYME_REGISTER_(__enzyme_inactive_global, (void *)&variable)

/* Shadows of the allocator's memory come from it too. Its argument at size_index is the number of bytes. In a string such
 * as "0,-1", each number picks one of its arguments for the deallocator, and -1 is the memory. */
#define ENZYME_ALLOCATOR(allocator, size_index, arguments, deallocator) \
  ENZYME_REGISTER_(__enzyme_allocation_like, (void *)allocator, (void *)(size_index), (void *)arguments, (void *)deallocator)

#endif
