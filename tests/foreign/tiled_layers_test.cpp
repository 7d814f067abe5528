#include <zlib.h>
#include <zstd.h>

#include "foreign/levels.hpp"

namespace sidestep {
namespace {

using TiledLayers = Levels;

std::string tmx_map(const std::string& layers, const std::string& attributes = "orientation='orthogonal'") {
  return "<?xml version='1.0' encoding='UTF-8'?>\n<map width='3' height='2' tilewidth='16' tileheight='8' " +
         attributes + ">\n" + layers + "\n</map>\n";
}

std::string tmx_layer(const std::string& name, const std::string& data,
                      const std::string& encoding = "encoding='csv'") {
  return "<layer name='" + name + "' width='3' height='2'><data " + encoding + ">\n" + data + "\n</data></layer>";
}

std::string tmj_map(const std::string& layer) {
  return R"({"type": "map", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 8, "layers": [
    {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, )" +
         layer + "}]}";
}

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto byte = [&](std::size_t i) { return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0; };
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string packed_as(const std::string& compression, std::string bytes) {
  std::string packed(bytes.size() + 100, '\0');
  if (compression == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  } else if (!compression.empty()) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
  }
  return compression.empty() ? bytes : packed;
}

std::string packed_tmx(const std::string& compression, const std::string& packed) {
  return tmx_map(tmx_layer("Walls", base64_of(packed), "encoding='base64' compression='" + compression + "'"));
}

/// Tile 1, nothing, a flipped tile 3; every flag without a tile, tile 256, nothing.
constexpr std::string_view six_tiles{"\1\0\0\0\0\0\0\0\3\0\0\xE0\0\0\0\xF0\0\1\0\0\0\0\0\0", 24};
constexpr std::string_view six_walls = "#.#/.#.";

TEST_F(TiledLayers, PlainEncodingsAgree) {
  const std::string csv = "1,0,3758096387,\n4026531840,256,0";
  EXPECT_EQ(walls_of(read(tmx_map(tmx_layer("Walls", csv)))), six_walls);
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(walls_of(read(as_utf16(tmx_map(tmx_layer("Walls", csv))))), six_walls);
  EXPECT_EQ(walls_of(read(as_windows_saves(tmj_map("\"data\": [" + csv + "]")))), six_walls);
  const std::string tiles = "<tile gid='1'/><tile/><tile gid='3758096387'/><tile gid='0'/><tile gid='9'/><tile/>";
  EXPECT_EQ(walls_of(read(tmx_map(tmx_layer("Walls", tiles, "")))), six_walls);
}

TEST_F(TiledLayers, PackedEncodingsAgree) {
  for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
    const std::string packed = packed_as(compression, std::string(six_tiles));
    EXPECT_EQ(walls_of(read(packed_tmx(compression, packed))), six_walls) << compression;
    const std::string json =
        R"("encoding": "base64", "compression": ")" + compression + R"(", "data": ")" + base64_of(packed) + '"';
    EXPECT_EQ(walls_of(read(tmj_map(json))), six_walls) << compression;
  }
}

TEST_F(TiledLayers, UnpackingStopsAtTheDeclaredSize) {
  for (const std::string compression : {"zlib", "gzip", "zstd"}) {
    const std::string large = packed_as(compression, std::string(1'000'000, '\0'));
    EXPECT_TRUE(refuses(packed_tmx(compression, large), "input:3: the layer's data holds more than its 6 tiles"));
    const std::string whole = packed_as(compression, std::string(six_tiles));
    EXPECT_TRUE(refuses(packed_tmx(compression, whole.substr(0, whole.size() - 3)), "cut short"));
  }
}

TEST_F(TiledLayers, DamagedDataIsRefused) {
  EXPECT_TRUE(refuses(tmx_map(tmx_layer("Walls", "1,0,0")), "holds 3 tiles, but its size needs 6"));
  EXPECT_TRUE(refuses(tmx_map(tmx_layer("Walls", "1,0,x,0,0,0")), "entry 3 is 'x'"));
  EXPECT_TRUE(refuses(tmx_map(tmx_layer("Walls", "1,0,4294967296,0,0,0")), "32 bits"));
  EXPECT_TRUE(refuses(tmx_map(tmx_layer("Walls", "AA*A", "encoding='base64'")), "not valid base64"));
  EXPECT_TRUE(refuses(packed_tmx("lzma", "abc"), "zlib, gzip or zstd"));
  EXPECT_TRUE(refuses(tmx_map("<layer>"), "input:4: this is not valid XML"));
}

TEST_F(TiledLayers, OtherGridsAreRefusedByName) {
  for (const std::string orientation : {"hexagonal", "staggered", "oblique"}) {
    EXPECT_TRUE(refuses(tmx_map("", "orientation='" + orientation + "'"), "'" + orientation + "' maps are not read"));
  }
  EXPECT_TRUE(refuses(R"({"maps": [{"fileName": "a.tmx"}], "type": "world"})", "this is a Tiled world"));
  EXPECT_TRUE(refuses("<tileset name='art'/>", "this is a Tiled tileset"));
}

TEST_F(TiledLayers, TheWallsAreChosenByName) {
  const std::string map = tmx_map(tmx_layer("Grass", "1,1,1,1,1,1") + "<group name='Castle'>" +
                                  tmx_layer("Stone", "1,0,0,0,0,0") + tmx_layer("Moat", "0,0,0,0,0,1") + "</group>");
  EXPECT_TRUE(refuses(map, "the layers are 'Grass', 'Castle/Stone', 'Castle/Moat'"));
  EXPECT_TRUE(refuses(map, "--walls names 'Rock', but the layers are", {.walls = "Stone,Rock"}));
  EXPECT_EQ(walls_of(read(map, {.walls = "stone"})), "#../...");
  EXPECT_EQ(walls_of(read(map, {.walls = "Castle"})), "#../..#");
  EXPECT_EQ(walls_of(read(map, {.walls = "Castle/Moat, Stone"})), "#../..#");
  EXPECT_EQ(walls_of(guess(edited(edited(map, "Moat", "COLLISIONS"), "Grass", "Wall art"))), ".../..#");
  EXPECT_EQ(walls_of(settled(edited(edited(map, "Moat", "Collision"), "Stone", "Walls"))), "#../..#");
  EXPECT_EQ(suggested(), "--role layer:Walls=wall");
}

TEST_F(TiledLayers, AnObjectLayerCanBeTheWalls) {
  const std::string boxes = "<object x='16' y='0' width='32' height='8'/><object x='-99' y='0' width='9' height='9'/>";
  EXPECT_EQ(walls_of(read(tmx_map("<objectgroup name='Collision'>" + boxes + "</objectgroup>"))), ".##/...");
}

TEST_F(TiledLayers, AnInfiniteMapIsCutToWhatIsDrawn) {
  const Scenario scenario = read(tmx_map(R"(
    <layer name='Floor'><data encoding='csv'><chunk x='0' y='0' width='2' height='2'>0,0,5,0</chunk></data></layer>
    <layer name='Walls'><data encoding='csv'><chunk x='-4' y='-1' width='4' height='1'>0,0,1,1</chunk></data></layer>
    <objectgroup><object type='start' x='-24' y='4'/><object type='goal' x='16' y='0' width='16' height='8'/>
    </objectgroup>)",
                                         "infinite='1'"));
  EXPECT_EQ(walls_of(scenario), "##../..../....");
  EXPECT_EQ(scenario.agents.at(0).start, (Cell{0, 1}));
  EXPECT_EQ(cells_on(scenario, scenario.agents[0].goal), "..../...#/....");
  EXPECT_TRUE(warned("its tile -2, -1"));
  EXPECT_EQ(walls_of(read(tmx_map(tmx_layer("Walls", "1,0,1,0,1,0") + tmx_layer("Bare", ""), "infinite='1'"))),
            six_walls);
}

TEST_F(TiledLayers, SizesAndNestingAreLimited) {
  const std::string huge = "<chunk x='0' y='0' width='16384' height='16384'/>";
  const auto infinite = [](const std::string& chunks) { return tmx_map(tmx_layer("Walls", chunks), "infinite='1'"); };
  EXPECT_TRUE(refuses(infinite(huge + huge + huge), "too many tiles"));
  EXPECT_TRUE(refuses(infinite("<chunk x='-9999999' y='0' width='1' height='1'>1</chunk>"
                               "<chunk x='9999999' y='0' width='1' height='1'>1</chunk>"),
                      "the limit is"));
  std::string groups;
  for (int depth = 0; depth < 100; ++depth) {
    groups.insert(0, "<group>").append("</group>");
  }
  EXPECT_TRUE(refuses(tmx_map(groups), "nested deeper"));
}

}  // namespace
}  // namespace sidestep
