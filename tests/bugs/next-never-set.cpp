#include <iostream>
struct Node { int value; Node* next; };
int main() {
    Node* head = new Node; // cause
    head->value = 1;
    for (Node* p = head;
         p != nullptr; p = p->next) // bug
        std::cout << p->value;
    delete head;
}
