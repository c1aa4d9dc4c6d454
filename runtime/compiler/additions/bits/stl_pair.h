#pragma once
#include_next <bits/stl_pair.h>
#if __cplusplus > 202002L && _GLIBCXX_RELEASE < 13
#include <glassc/portable/supplements/pair.h>
#endif
