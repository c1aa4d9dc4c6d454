// flags: -fno-exceptions -fno-rtti -fno-threadsafe-statics
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <pthread.h>
#include <sstream>
struct Shape { virtual ~Shape() { std::cout << "~Shape\n"; } };
struct Circle : Shape {};
int next() { static int calls = std::cout.good(); return ++calls; }
void* leave(void*) { Circle never_destroyed; pthread_exit(nullptr); }
int main() {
    std::shared_ptr<Shape> shape = std::make_shared<Circle>();
    std::map<std::string, std::function<int()>> actions{{"next", next}};
    std::ostringstream text;
    text << actions["next"]() << next() << (dynamic_cast<void*>(shape.get()) == shape.get());
    std::cout << text.str() << ' ' << (*(void***)shape.get())[-1] << '\n';
    pthread_t thread;
    pthread_create(&thread, nullptr, leave, nullptr);
    pthread_join(thread, nullptr);
}
