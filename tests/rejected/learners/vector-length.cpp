#include <vector>
#include <string>
#include <stack>
#include <map>
int main() { std::vector<int> v; v.add(1); // error
    int n = v.length(); // error
    std::stack<int> s; int t = s.pop(); // error
    std::map<int,int> m; m.contains(1); } // error
// flags: -std=c++17
