// glibc's <features.h>, less the inline definitions that it adds to its headers under optimisation. glassc checks
// the calls for _FORTIFY_SOURCE itself, and the rest would only cost time.
#ifndef _GLASSC_FEATURES_H
#define _GLASSC_FEATURES_H

#include_next <features.h>

#if __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
#error "glassc needs glibc 2.34 or later"
#endif

#if __USE_FORTIFY_LEVEL > 1
#pragma fortify 2
#elif __USE_FORTIFY_LEVEL == 1
#pragma fortify 1
#endif

#undef __USE_EXTERN_INLINES
#undef __USE_FORTIFY_LEVEL
#define __USE_FORTIFY_LEVEL 0

#endif
