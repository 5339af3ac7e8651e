#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "tilefall/error.hpp"

namespace tilefall::test {

template <class Call>
testing::AssertionResult throws_error(Call call, std::string_view words) {
  try {
    call();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace tilefall::test

// Expects a tilefall::Error whose message holds `words`.
#define EXPECT_ERROR(expression, words) \
  EXPECT_TRUE(::tilefall::test::throws_error([&] { (void)(expression); }, words))
