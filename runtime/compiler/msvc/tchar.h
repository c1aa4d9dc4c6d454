// Visual C++'s <tchar.h>, as in a project that does not define _UNICODE.
#pragma once

typedef char TCHAR;
typedef char _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _tcslen strlen
#define _tcscpy strcpy
#define _tcscpy_s strcpy_s
#define _tcscat strcat
#define _tcscmp strcmp
