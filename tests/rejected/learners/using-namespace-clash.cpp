#include <algorithm>
using namespace std;
int count = 0;
int main() { count++; } // error
