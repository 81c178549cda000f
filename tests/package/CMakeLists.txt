cmake_minimum_required(VERSION 3.13)
project(user C)

find_package(hpsm 1.0 REQUIRED COMPONENTS ${PARTS})

add_executable(example example.c)
target_link_libraries(example PRIVATE hpsm::hpsm)

foreach(part IN LISTS PARTS)
  add_executable(${part} ${part}.c)
  target_link_libraries(${part} PRIVATE hpsm::${part})
endforeach()
