#include <map>
int get(const std::map<int, int> &m) { return m[1]; } // error
