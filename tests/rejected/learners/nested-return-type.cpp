struct L { struct Node {}; Node *head(); };
Node *L::head() { return nullptr; } // error
