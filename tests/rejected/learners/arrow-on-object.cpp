struct Node { int value; };
int main() { Node n; n->value = 1; } // error
