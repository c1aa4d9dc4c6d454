// A message leaves out the library's default arguments, and only those.
#include <deque>
#include <map>
#include <stack>

int* pair = std::pair<int, std::deque<int>>(); // error
int* map = std::map<int, std::deque<int>>(); // error
int* stack = std::stack<int>(); // error
