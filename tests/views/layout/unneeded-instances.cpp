// show: layout
// show: layout Box<long> Spare
// show: lower --only first
// An instance that the program only names is shown on request, and no view blames the program for one.
template <class T> struct Box {
    static_assert(sizeof(T) > 1);
    struct Faulty { typename T::absent member; };
    struct Spare { T one, other; };
    T value;
};

struct Later;
Box<Later>* incomplete;
Box<char>* refused;
Box<long>* named;

int first(Box<int> box) { return box.value; }
