#include <barrier>
#include <functional>
#include <latch>
#include <memory>
#include <semaphore>
#include <stop_token>
#include <string>
#include <thread>

struct Meeting {
    std::barrier<> phase{3};
    std::latch is_listening{1};
    std::binary_semaphore is_told{0};
    int rounds = 0;
};

using Job = std::move_only_function<int(int, std::string)>;

std::jthread start_listener(Meeting& meeting, std::stop_token token);
Job doubled(Job job);
