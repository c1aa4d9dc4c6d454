#include <iostream>

struct Node {
    int value;
    Node* next;
};

void push(Node*& head, int value) {
    head = new Node{value, head};
}

int main() {
    Node* head = nullptr;
    for (int value : {30, 20, 10})
        push(head, value);
    Node* second = head->next;
    head->next = second->next;
    delete second;
    std::cout << head->value << '\n';
}
