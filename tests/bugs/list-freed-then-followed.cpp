struct Node { int value; Node* next; };
int main() {
    Node* head = nullptr;
    for (int i = 0; i < 3; i++) head = new Node{i, head};
    for (Node* p = head; p;
         p = p->next) // bug
        delete p; // cause
}
