struct Base {
    virtual ~Base();
    virtual void kept();
    virtual void gone() = delete;
};

struct Derived : Base {
    void kept() = delete; // error
    void gone(); // error
    virtual auto guess() { return 1; } // error
};

struct Throwing {
    ~Throwing() noexcept(false);
};
struct Loose : Base { // error
    Throwing member;
};

struct Late : Base {
    void kept() override;
};
void Late::kept() override {} // error
