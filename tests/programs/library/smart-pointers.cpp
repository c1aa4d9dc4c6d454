// Each smart pointer ends its object at the right moment, as the right type.
#include <cstdio>
#include <map>
#include <memory>
#include <vector>

using namespace std;

struct Base : enable_shared_from_this<Base> {
    int id;
    Base(int id = 0) : id(id) { printf("+%d ", id); }
    virtual ~Base() { printf("-%d ", id); }
};
struct Derived : Base {
    using Base::Base;
    ~Derived() { printf("derived "); }
};

template <class T> struct Logging {
    using value_type = T;
    Logging() = default;
    template <class U> Logging(const Logging<U>&) {}
    T* allocate(size_t count) { return printf("[%zu] ", count * sizeof(T)), allocator<T>().allocate(count); }
    void deallocate(T* block, size_t count) {
        printf("[/%zu] ", count * sizeof(T)), allocator<T>().deallocate(block, count);
    }
    bool operator==(const Logging&) const { return true; }
    bool operator!=(const Logging&) const { return false; }
};

void unique() {
    unique_ptr<Base> a = make_unique<Derived>(1), b(new Base(2));
    a = std::move(b);
    printf("%d %d ", b == nullptr, a->id);
    auto many = make_unique<Base[]>(2);
    many[1].id = 3;
    auto noisy = [](Base* object) { printf("deleter "), delete object; };
    unique_ptr<Base, decltype(noisy)> custom(new Base(4), noisy);
    shared_ptr<Base> shared = std::move(custom);
    printf("%d ", get_deleter<decltype(noisy)>(shared) != nullptr);
}

void shared() {
    weak_ptr<Base> observer;
    {
        shared_ptr<Base> a = make_shared<Derived>(1), b = a->shared_from_this();
        observer = dynamic_pointer_cast<Derived>(a);
        shared_ptr<int> part(a, &a->id);
        a.reset(new Base(2));
        printf("%ld ", observer.use_count());
        printf("%d %d ", observer.lock() == b, owner_less<>()(part, b));
    }
    printf("%d ", observer.expired());
    shared_ptr<void> erased(new Derived(3));
    shared_ptr<const Base> constant = make_shared<const Base>(4);
    shared_ptr<Base[]> many(new Base[2]);
    shared_ptr<void> guard(nullptr, [](void*) { printf("guard "); });
}

void allocators() {
    weak_ptr<Base> observer = allocate_shared<Base>(Logging<Base>(), 1);
    vector<int, Logging<int>> numbers{1}, copy;
    numbers.push_back(2), numbers.push_back(3);
    copy = numbers;
    map<int, int, less<>, Logging<pair<const int, int>>> table{{1, 2}};
    printf("%zu ", table.count(1L));
}

void raw_memory() {
    alignas(Base) unsigned char bytes[3 * sizeof(Base)];
    Base* objects = reinterpret_cast<Base*>(bytes);
    int ids[] = {1, 2};
    uninitialized_value_construct_n(uninitialized_copy(ids, ids + 2, objects), 1);
    destroy(objects, objects + 3);
}

int main() {
    for (auto part : {::unique, shared, allocators, raw_memory}) part(), puts("");
}
