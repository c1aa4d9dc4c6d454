template <class T> struct Stack {};
void use(Stack s); // error
