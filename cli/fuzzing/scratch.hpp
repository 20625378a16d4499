#pragma once

#include <carom/props/model/errors.hpp>
#include <carom/props/process/descriptor.hpp>

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <string>

namespace carom {

/// A new folder that goes with this object. libFuzzer starts itself again through a shell and quotes nothing,
/// so the folder is known by a path that needs no quotes, and links in it do the same for any other path.
class Scratch {
  public:
    explicit Scratch(const std::filesystem::path& parent) : folder_(parent / ".carom-XXXXXX") {
        if (mkdtemp(folder_.data()) == nullptr) throw RunError("cannot write to " + parent.string());
        fd_ = OwnedDescriptor(open(folder_.c_str(), O_RDONLY | O_CLOEXEC));
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    std::string operator/(std::string_view name) const {
        return fmt::format("/proc/{}/fd/{}/{}", owner_, fd_.get(), name);
    }

    void link(std::string_view name, const std::filesystem::path& target) const {
        std::filesystem::create_symlink(std::filesystem::absolute(target), *this / name);
    }

  private:
    std::string folder_;
    int owner_ = getpid();
    OwnedDescriptor fd_;
};

}  // namespace carom
