// show: layout
struct S { const int k = 1; int& r; };
