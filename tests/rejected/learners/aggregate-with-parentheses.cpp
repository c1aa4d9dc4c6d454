struct Node { int v; Node *next; };
int main() { Node *n = new Node(1, nullptr); } // error
// flags: -std=c++17
