// The C library's macros that the lean headers use. Their tokens are made before any C library is known, so these
// have the values that Linux on x86-64 fixes. No program sees them.
#define errno (*__errno_location())
#define EPERM 1
#define EINTR 4
#define EIO 5
#define ERANGE 34
#define EDEADLK 35
#define ETIMEDOUT 110

#define CLOCK_MONOTONIC 1
#define TIMER_ABSTIME 1
#define PTHREAD_MUTEX_INITIALIZER {}
#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP {{0, 0, 0, 0, PTHREAD_MUTEX_RECURSIVE_NP}}
#define PTHREAD_RWLOCK_INITIALIZER {}

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

#define INT32_MAX __INT_MAX__
#define INT32_MIN (-__INT_MAX__ - 1)
#define PTRDIFF_MAX __PTRDIFF_MAX__
