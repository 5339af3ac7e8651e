#include "io/level_json.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "tilefall/limits.hpp"

namespace tilefall::io {

struct JsonNode {
  enum class Type { null, boolean, number, string, list, object };

  Type type = Type::null;
  std::string text;                      // a string's contents, or a literal as it was written
  std::optional<std::uint64_t> natural;  // of a number that is whole and not negative
  std::vector<JsonNode> children;
  std::string key;         // in the object that holds it
  std::size_t offset = 0;  // of a byte of the value's first token
};

struct JsonValue::Document {
  std::string source;
  std::string text;
  JsonNode root;
};

namespace {

using JsonType = JsonNode::Type;

std::int64_t line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + std::count(before.begin(), before.end(), '\n');
}

std::string path_to(const std::string& path, const JsonNode& parent, const JsonNode& child) {
  if (parent.type == JsonType::list) return concat(path, '[', &child - parent.children.data(), ']');
  const std::string key = json_excerpt(child.key);
  return path.empty() ? key : concat(path, '.', key);
}

// nlohmann's own tree keeps neither positions nor repeated keys, so this builds one that does.
class TreeBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(const std::string& text, std::string_view source)
      : text_(text), source_(source), stream_(text) {}

  JsonNode build() {
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return std::move(root_);
  }

  bool null() override { return add({JsonType::null, "null"}); }
  bool boolean(bool value) override { return add({JsonType::boolean, value ? "true" : "false"}); }
  bool string(std::string& value) override { return add({JsonType::string, std::move(value)}); }
  bool binary(binary_t&) override { return false; }
  bool number_unsigned(std::uint64_t value) override {
    return add({JsonType::number, concat(value), value});
  }
  bool number_integer(std::int64_t value) override {
    return value == 0 ? number_unsigned(0) : add({JsonType::number, concat(value)});
  }
  // 20.0 is twenty, as in JSON Schema. From 2^53 on, a double may have lost digits.
  bool number_float(double value, const std::string& written) override {
    const bool whole = value >= 0 && value < 0x1p53 && value == std::floor(value);
    if (!whole) return add({JsonType::number, written});
    return add({JsonType::number, written, static_cast<std::uint64_t>(value)});
  }

  bool start_array(std::size_t) override { return open(JsonType::list); }
  bool start_object(std::size_t) override { return open(JsonType::object); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool key(std::string& key) override {
    if (!open_.back().keys.insert(key).second) {
      fail(source_, ':', line_at(text_, offset()), ": ", path(), "the key ", json_excerpt(key),
           " is given twice; keep one");
    }
    key_ = std::move(key);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const nlohmann::json::exception& error) override {
    const std::size_t at = std::min(position - 1, text_.size());
    const std::size_t column = at - (at == 0 ? 0 : text_.rfind('\n', at - 1) + 1) + 1;
    const std::string where = concat(source_, ':', line_at(text_, at), ':', column, ": ");
    if (error.id == number_overflow) {
      add({JsonType::number});
      fail(where, path(/*of_last_value=*/true), json_excerpt(token), " is too large");
    }
    fail(where, path(), "not valid JSON: ", syntax_fault(at, error.what()));
  }

 private:
  static constexpr int number_overflow = 406;

  struct OpenNode {
    JsonNode* node;
    std::set<std::string> keys;
  };

  // Of the last byte that the parser took.
  std::size_t offset() {
    const auto taken = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    return static_cast<std::size_t>(taken) - 1;
  }

  std::string path(bool of_last_value = false) const {
    std::string path;
    for (std::size_t depth = 0; depth + (of_last_value ? 0 : 1) < open_.size(); ++depth) {
      path = path_to(path, *open_[depth].node, open_[depth].node->children.back());
    }
    return path.empty() ? "" : path + ": ";
  }

  std::string syntax_fault(std::size_t at, std::string_view what) const {
    if (at == text_.size()) return "the text ends too soon";
    const std::size_t before = at == 0 ? 0 : text_.find_last_not_of(" \t\r\n", at - 1);
    if ((text_[at] == ']' || text_[at] == '}') && before < at && text_[before] == ',') {
      return concat("remove the comma before '", text_[at], "'");
    }
    if (what.find("UTF-8") != std::string_view::npos) return "save the file as UTF-8";
    if (what.find("invalid literal") != std::string_view::npos) {
      return concat("unexpected ", json_excerpt(text_.substr(at, text_.find('\n', at) - at)),
                    "; keys and text go in straight double quotes, and comments start with //");
    }
    // The parser's own words, less its position and its raw copy of the text.
    what.remove_prefix(what.find(" - ") + 3);
    return std::string(what.substr(0, what.find("; last read")));
  }

  bool add(JsonNode node) {
    node.key = std::exchange(key_, {});
    node.offset = offset();
    last_ = open_.empty() ? &root_ : &open_.back().node->children.emplace_back();
    *last_ = std::move(node);
    return true;
  }

  bool open(JsonType type) {
    if (std::ssize(open_) == limits::max_bracket_depth) {
      fail(source_, ':', line_at(text_, offset()), ": brackets are nested over the limit of ",
           limits::max_bracket_depth);
    }
    add({type});
    open_.push_back({last_});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  const std::string& text_;
  std::string_view source_;
  std::istringstream stream_;
  JsonNode root_;
  JsonNode* last_ = nullptr;
  std::vector<OpenNode> open_;
  std::string key_;
};

// Whether the two differ by no more than case and a slip or two of the fingers.
bool resembles(std::string_view typed, std::string_view word, int slips = 2) {
  while (!typed.empty() && !word.empty() &&
         std::tolower(static_cast<unsigned char>(typed.front())) == word.front()) {
    typed.remove_prefix(1);
    word.remove_prefix(1);
  }
  if (typed.empty() || word.empty()) return std::ssize(typed) + std::ssize(word) <= slips;
  return slips > 0 && (resembles(typed.substr(1), word, slips - 1) ||
                       resembles(typed, word.substr(1), slips - 1) ||
                       resembles(typed.substr(1), word.substr(1), slips - 1));
}

std::string way_out(std::string_view typed, std::span<const std::string_view> words) {
  for (const int slips : {0, 1, 2}) {
    for (const std::string_view word : words) {
      if (resembles(typed, word, slips)) return concat("did you mean \"", word, "\"?");
    }
  }
  std::string all;
  for (const std::string_view word : words) all += concat(all.empty() ? "" : ", ", word);
  return "use one of " + all;
}

std::string dump_string(std::string_view text, bool ascii) {
  return nlohmann::json(text).dump(-1, ' ', ascii, nlohmann::json::error_handler_t::replace);
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text, std::string_view source) {
  if (std::ssize(text) > limits::max_level_bytes) {
    fail(source, ": the text is over the limit of ", grouped(limits::max_level_bytes), " bytes");
  }
  // The parser would take a zero byte for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    fail(source, ": it holds zero bytes, so it is not UTF-8 text; save it as UTF-8");
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) fail(source, ": it is empty");
  const auto document = std::make_shared<Document>();
  document->source = source;
  document->text = text;
  document->root = TreeBuilder(document->text, source).build();
  return {document, document->root, ""};
}

JsonValue::JsonValue(std::shared_ptr<const Document> document, const JsonNode& node,
                     std::string path)
    : document_(std::move(document)), node_(&node), path_(std::move(path)) {}

bool JsonValue::is_null() const { return node_->type == JsonType::null; }
bool JsonValue::is_boolean() const { return node_->type == JsonType::boolean; }
bool JsonValue::is_string() const { return node_->type == JsonType::string; }
bool JsonValue::is_list() const { return node_->type == JsonType::list; }
bool JsonValue::is_object() const { return node_->type == JsonType::object; }

bool JsonValue::boolean() const {
  if (!is_boolean()) expected("true or false");
  return node_->text == "true";
}

const std::string& JsonValue::string() const {
  if (!is_string()) expected("text in quotes");
  return node_->text;
}

std::uint64_t JsonValue::natural(std::uint64_t low, std::uint64_t high) const {
  const std::optional<std::uint64_t> value = node_->natural;
  if (!value || *value < low || *value > high) {
    expected(concat("a whole number from ", low, " to ", high));
  }
  return *value;
}

std::size_t JsonValue::one_of(std::span<const std::string_view> words) const {
  const auto found = std::find(words.begin(), words.end(), string());
  if (found == words.end())
    reject(json_excerpt(string()), " is unknown; ", way_out(string(), words));
  return static_cast<std::size_t>(found - words.begin());
}

std::vector<JsonValue> JsonValue::list(std::string_view wanted, std::size_t most) const {
  if (!is_list()) expected(wanted);
  if (node_->children.size() > most) {
    reject("the list has ", node_->children.size(), " items, over the limit of ", most);
  }
  std::vector<JsonValue> items;
  items.reserve(node_->children.size());
  for (const JsonNode& node : node_->children) items.push_back(child(node));
  return items;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  if (!is_object()) expected("an object in { }");
  for (const JsonNode& node : node_->children) {
    if (node.key == key) return child(node);
  }
  return std::nullopt;
}

JsonValue JsonValue::at(std::string_view key) const {
  std::optional<JsonValue> value = find(key);
  if (!value) reject("the key \"", key, "\" is missing");
  return std::move(*value);
}

void JsonValue::allow_only(std::span<const std::string_view> keys) const {
  if (!is_object()) expected("an object in { }");
  for (const JsonNode& node : node_->children) {
    if (std::find(keys.begin(), keys.end(), node.key) != keys.end()) continue;
    JsonValue(document_, node, path_)
        .reject("unknown key ", json_excerpt(node.key), "; ", way_out(node.key, keys));
  }
}

void JsonValue::expected(std::string_view wanted) const {
  const std::string found = is_list()     ? "a list"
                            : is_object() ? "an object"
                            : is_string() ? "the text " + json_excerpt(node_->text)
                                          : node_->text.substr(0, 40);
  reject("expected ", wanted, ", not ", found);
}

JsonValue JsonValue::child(const JsonNode& node) const {
  return {document_, node, path_to(path_, *node_, node)};
}

std::string JsonValue::line() const {
  return concat(document_->source, ':', line_at(document_->text, node_->offset), ": ");
}

std::string json_string(std::string_view text) { return dump_string(text, /*ascii=*/false); }

std::string json_excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return dump_string(concat(text.substr(0, longest), text.size() > longest ? "..." : ""),
                     /*ascii=*/true);
}

}  // namespace tilefall::io
