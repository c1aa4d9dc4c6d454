#pragma once
#include_next <bits/stdc++.h>
#if __cplusplus >= 202002L
#include <flat_map>
#include <flat_set>
#include <format>
#include <generator>
#include <mdspan>
#include <print>
#endif
