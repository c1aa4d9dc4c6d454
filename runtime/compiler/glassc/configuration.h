// The macros by which a program asks for a library that behaves otherwise, which only libstdc++'s own headers give.
#pragma once

#if defined _GLIBCXX_ASSERTIONS || defined _GLIBCXX_DEBUG || defined _GLIBCXX_PARALLEL \
    || (defined _GLIBCXX_USE_CXX11_ABI && !_GLIBCXX_USE_CXX11_ABI)
#pragma glassc needs_system_library
#endif

// The libstdc++ whose ABI the lean headers follow: that of GCC 12.2.
#define __GLIBCXX__ 20220819
#define _GLIBCXX_RELEASE 12
#ifndef _GLIBCXX_USE_CXX11_ABI
#define _GLIBCXX_USE_CXX11_ABI 1
#endif
