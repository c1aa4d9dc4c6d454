// What -fms-extensions reads ahead of every file: the words and functions that Visual C++ programs take for granted.
#pragma once

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __forceinline inline
#define __cdecl
#define __stdcall
#define __fastcall
#define __thiscall
#define __declspec(...)
#define __FUNCSIG__ __PRETTY_FUNCTION__
#define _countof(array) (sizeof(array) / sizeof((array)[0]))

#include <msvc/tchar.h>
#include <msvc/checked.h>
