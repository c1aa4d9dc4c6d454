// show: layout Join --vtt
// show: layout Join --abi msvc-x64

struct Top {
    virtual void f();
    int top;
};
struct Left : virtual Top {
    void f() override;
};
struct Right : virtual Top {
    int right;
};
struct Join : Left, Right {};
