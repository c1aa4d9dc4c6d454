// show: lower --only make
#include <utility>
struct W { W() {} W(W&&) {} ~W() {} };
W make() { W w; return std::move(w); }
int main() { W a = make(); }
