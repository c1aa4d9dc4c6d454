// What `import std;` declares [std.modules]. The preprocessor keeps its macros from the importer.
#pragma once
#if __cplusplus >= 202002L
#include <glassc/c_functions.h>
#include <glassc/whole_library.h>

#pragma glassc lacks basic_ispanstream basic_ospanstream basic_spanbuf basic_spanstream
#endif
