struct Node { int value; };
int main() { Node *n = new Node; n.value = 1; } // error
