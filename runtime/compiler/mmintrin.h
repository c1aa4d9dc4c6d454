// Of MMX, only the type that SSE's functions take. glassc keeps nothing in its registers.
#pragma once

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));

inline void _mm_empty() {}
