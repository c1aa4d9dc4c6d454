#pragma GCC optimize("O2,trapv") // error
#define OLD forbidden
#pragma GCC poison forbidden
int OLD;
int n = forbidden; // error
