#include <carom/props/logs/log_line.hpp>

#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <charconv>

namespace carom {
namespace {

constexpr int deepest_line = 32;
/// With this many digits a number is as the engine had it.
constexpr int full_digits = 15;
constexpr double not_finite = std::numeric_limits<double>::quiet_NaN();

void count_digits(std::string_view text, Digits& most) {
    if (most.significant >= full_digits) return;
    const char* const end = text.data() + text.size();
    const char* first = text.data() + int(text.front() == '-');
    const char* point = first;
    while (point != end && unsigned(*point - '0') < 10) ++point;
    const char* last = point + int(point != end && *point == '.');
    const char* const decimals = last;
    while (last != end && unsigned(*last - '0') < 10) ++last;
    int exponent = 0;
    if (end - last > 1) std::from_chars(last + (last[1] == '+' ? 2 : 1), end, exponent);
    exponent = std::clamp(exponent, -300, 300);
    const int whole = *first == '0' ? 0 : int(point - first);
    while (first != last && (*first == '0' || *first == '.')) ++first;
    most.add({whole + exponent, int(last - decimals) - exponent,
              int(last - first) - int(first < point && point != decimals)});
}

/// Takes the parser's events. The capitalised names are RapidJSON's.
class LineFiller : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, LineFiller> {
  public:
    explicit LineFiller(LogLine& line) : line_(line) {}

    bool Key(const char* text, std::size_t size, bool /*copy*/) {
        if (depth_ > 1) {
            line_.moves_walls |= key_ == "walls";
            return true;
        }
        key_ = {text, size};
        in_balls_ = key_ == "balls";
        const auto* const known = std::ranges::find(LogLine::key_names, key_);
        numbers_ =
            known == LogLine::key_names.end() ? nullptr : &line_.numbers[known - LogLine::key_names.begin()];
        return true;
    }

    bool RawNumber(const char* text, std::size_t size, bool /*copy*/) {
        double value = not_finite;
        if (std::from_chars(text, text + size, value).ec != std::errc{}) value = std::strtod(text, nullptr);
        if (in_balls_) {
            count_digits({text, size}, count_ < 2 ? line_.position_digits : line_.velocity_digits);
        } else if (key_ == "time") {
            count_digits({text, size}, line_.time_digits);
        }
        return take(value);
    }

    bool Null() {
        if (!in_balls_ || depth_ != 2) return depth_ == 1 || take(not_finite);
        line_.balls.push_back({.sunk = true});
        return true;
    }

    bool Bool(bool value) { return key_ == "jam" ? take(double(value)) : Default(); }

    bool String(const char* text, std::size_t size, bool /*copy*/) {
        const std::string_view word(text, size);
        if (depth_ == 1 && key_ == "type") line_.type = word;
        // As .NET and Java write them.
        return word == "NaN" || word.ends_with("Infinity") ? take(not_finite) : Default();
    }

    bool StartObject() { return Default() && ++depth_ < deepest_line; }
    bool EndObject(std::size_t /*count*/) { return --depth_ >= 0; }

    bool StartArray() {
        if (depth_ == 1) line_.has_balls |= in_balls_;
        if (depth_ == 1 && numbers_ != nullptr) numbers_->is_list = true;
        if (depth_ > (in_balls_ ? 2 : 1)) Default();
        count_ = 0;
        return ++depth_ < deepest_line;
    }

    bool EndArray(std::size_t count) {
        if (--depth_ != 2 || !in_balls_) return true;
        if (count == 2) line_.without_velocity.push_back(Index(line_.balls.size()));
        if (count != 2 && count != 4) Default();
        line_.balls.push_back({{parts_[0], parts_[1]}, count == 4 ? Vec2{parts_[2], parts_[3]} : Vec2{}});
        return true;
    }

    /// For a value of a kind that doesn't belong.
    bool Default() {
        if (in_balls_ && !line_.bad_ball) line_.bad_ball = Index(line_.balls.size());
        if (numbers_ != nullptr) numbers_->count = 3;
        return true;
    }

  private:
    bool take(double value) {
        if (in_balls_ && depth_ != 3) return Default();
        if (in_balls_) parts_[count_++ % parts_.size()] = value;
        if (numbers_ != nullptr) (numbers_->count++ == 0 ? numbers_->values.x : numbers_->values.y) = value;
        return true;
    }

    LogLine& line_;
    std::string_view key_;
    LogLine::Numbers* numbers_ = nullptr;
    std::array<double, 4> parts_{};
    std::size_t count_ = 0;
    int depth_ = 0;
    bool in_balls_ = false;
};

[[noreturn]] void refuse(LogLine::Key key, std::string_view expected) {
    throw InputError(fmt::format("{}: expected {}", LogLine::key_names[std::size_t(key)], expected));
}

}  // namespace

void Digits::add(const Digits& more) {
    *this = {std::max(whole, more.whole), std::max(decimals, more.decimals),
             std::max(significant, more.significant)};
}

double Digits::half_place() const {
    if (significant >= full_digits) return 0;
    return 0.5 * std::pow(10.0, std::max(-decimals, whole > 0 ? whole - significant : -decimals));
}

std::string LogLine::read(char* text) {
    type = {};
    numbers = {};
    has_balls = moves_walls = false;
    balls.clear();
    without_velocity.clear();
    bad_ball.reset();
    time_digits = position_digits = velocity_digits = {};
    // RapidJSON's own conversion of numbers can be off by a bit, so they arrive as text.
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseNanAndInfFlag | rapidjson::kParseTrailingCommasFlag;
    LineFiller filler(*this);
    rapidjson::InsituStringStream stream(text);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, filler);
    if (result) return "";
    const bool deep = result.Code() == rapidjson::kParseErrorTermination;
    return fmt::format("broken JSON at column {}: {}", result.Offset() + 1,
                       deep ? "It is nested too deeply." : rapidjson::GetParseError_En(result.Code()));
}

double LogLine::number(Key key) const {
    const auto& [count, is_list, values] = (*this)[key];
    if (count != 1 || is_list || !std::isfinite(values.x)) refuse(key, "a finite number");
    return values.x;
}

Index LogLine::index(Key key, std::size_t limit) const {
    const double value = (*this)[key].count == 1 ? number(key) : -1;
    if (value >= 0 && value < double(limit) && value == std::floor(value)) return Index(value);
    refuse(key, fmt::format("a whole number from 0 to {}", std::int64_t(limit) - 1));
}

Vec2 LogLine::pair(Key key) const {
    if ((*this)[key].count != 2) refuse(key, "two numbers, as [x, y]");
    return (*this)[key].values;
}

Vec2 LogLine::finite_pair(Key key) const {
    if (!(rough_length(pair(key)) <= max_magnitude)) refuse(key, "finite numbers");
    return pair(key);
}

}  // namespace carom
