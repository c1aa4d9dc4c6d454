#include <map>
int main() { std::map<int> m; } // error
