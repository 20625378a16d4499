#include <carom/props/files/disk.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

namespace fs = std::filesystem;

class Disk : public testing::Test {
  protected:
    void TearDown() override { fs::remove_all(folder); }
    [[nodiscard]] auto files() const { return std::distance(fs::directory_iterator(folder), {}); }

    const fs::path folder = fs::path(testing::TempDir()) / ("carom-disk-" + std::to_string(getpid()));
    const fs::path file = folder / "a.json";
};

TEST_F(Disk, AnUnfinishedWriteChangesNothing) {
    write_file(file, "old");
    FileWriter(file).append("new");
    EXPECT_EQ(read_file(file, 100), "old");
    EXPECT_EQ(files(), 1);
}

TEST_F(Disk, KeepingNeverReplacesOtherText) {
    EXPECT_TRUE(keep_file(file, "one").fresh);
    EXPECT_FALSE(keep_file(file, "one").fresh);
    EXPECT_EQ(keep_file(file, "two").path, folder / "a-2.json");
    EXPECT_EQ(read_file(file, 100), "one");
}

TEST_F(Disk, OnlyAFreshDraftIsReplaced) {
    EXPECT_EQ(keep_file(file, "small", keep_file(file, "large")).path, file);
    EXPECT_EQ(keep_file(file, "small", keep_file(file, "large")).path, file);
    EXPECT_EQ(files(), 1);
    EXPECT_NE(keep_file(file, "smaller", keep_file(file, "small")).path, file);
    EXPECT_EQ(read_file(file, 100), "small");
}

TEST_F(Disk, EndlessInputIsRefused) { EXPECT_THROW(read_file("/dev/zero", 1 << 20), InputError); }

TEST(Text, ControlCharactersAndBrokenBytesAreShownAsText) {
    EXPECT_EQ(printable("é\x1b[2J\xff\n\r"), "é\\x1b[2J\\xff\n\\x0d");
}

TEST(Text, ShellWordsAreQuotedOnlyWhenTheyMustBe) {
    EXPECT_EQ(shell_word("out/a-1.json"), "out/a-1.json");
    EXPECT_EQ(shell_word("it's $HOME"), R"('it'\''s $HOME')");
    EXPECT_EQ(shell_word(""), "''");
}

}  // namespace
}  // namespace carom
