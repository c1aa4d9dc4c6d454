// A program's own error category beside the system's.
#include <iostream>
#include <system_error>

enum class Oven { too_hot = 1, door_open };
template <> struct std::is_error_code_enum<Oven> : std::true_type {};

struct OvenCategory : std::error_category {
    const char* name() const noexcept override { return "oven"; }
    std::string message(int value) const override { return value == 1 ? "too hot" : "door open"; }
    std::error_condition default_error_condition(int) const noexcept override { return std::errc::device_or_resource_busy; }
} oven;

std::error_code make_error_code(Oven value) { return {int(value), oven}; }

int main() {
    std::error_code code = Oven::door_open;
    std::cout << code << ' ' << code.message() << ' ' << (code == Oven::too_hot) << (code == std::errc::device_or_resource_busy) << '\n';
    code.clear();
    std::cout << code << ' ' << bool(code) << '\n';
    try {
        throw std::system_error(ENOENT, std::generic_category(), "recipe.txt");
    } catch (const std::runtime_error& error) {
        std::runtime_error copy = error;
        std::cout << copy.what() << ' ' << sizeof copy << ' ' << sizeof(std::system_error) << '\n';
    }
}
