#include <queue>
int main() { std::queue<int> q; for (int x : q) {} } // error
