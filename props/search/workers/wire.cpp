#include <carom/props/search/workers/archive.hpp>

namespace carom {

template <class T>
std::string pack(const T& value) {
    return pack_all(value);
}

template <class T>
T unpack(std::string_view message) {
    T value;
    unpack_all(std::string(message), value);
    return value;
}

template std::string pack(const Outcome&);
template std::string pack(const Declaration&);
template Outcome unpack(std::string_view);
template Declaration unpack(std::string_view);

}  // namespace carom
