template <class T> class Stack { public: void push(T x); };
void Stack::push(T x) { } // error
