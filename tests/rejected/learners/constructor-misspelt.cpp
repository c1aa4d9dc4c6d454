class Account { public: Acount(int b) { } }; // error
