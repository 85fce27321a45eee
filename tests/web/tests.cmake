# The study page in Chromium, and its main flows in Firefox and WebKit. They need `npm ci` in web/.

set(web ${PROJECT_SOURCE_DIR}/web)
find_program(NODE node)
find_program(CHROMIUM NAMES chromium-headless-shell chromium chromium-browser)
if(NOT (NODE AND CHROMIUM AND ESBUILD AND EXISTS ${web}/node_modules/playwright-core))
  message(STATUS "Leaving out the page's tests, which need node, Chromium, esbuild and `npm ci` in web/")
  return()
endif()

set(bundles ${CMAKE_CURRENT_BINARY_DIR}/web)
file(GLOB page_tests CONFIGURE_DEPENDS ${web}/tests/*.test.ts)
add_test(NAME web_bundle
         COMMAND ${ESBUILD} ${page_tests} --bundle --platform=node --packages=external
                 --sourcemap=inline --log-level=warning --outdir=${bundles})
add_test(NAME web_site COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target site
         site_with_endings)
set_tests_properties(web_bundle web_site PROPERTIES LABELS web FIXTURES_SETUP page TIMEOUT 900)

set(page_environment ${test_environment} SPEARHIT_SITE=${PROJECT_BINARY_DIR}/site
    CHROMIUM=${CHROMIUM} NODE_PATH=${web}/node_modules SAMPLES=${CMAKE_CURRENT_LIST_DIR}/samples)
find_program(FIREFOX NAMES firefox-esr)
find_program(WEBKIT_DRIVER WebKitWebDriver)
find_program(XVFB_RUN xvfb-run)
list(APPEND page_environment FIREFOX=${FIREFOX} WEBKIT_DRIVER=${WEBKIT_DRIVER})
if(NOT (FIREFOX AND WEBKIT_DRIVER AND XVFB_RUN))
  message(STATUS "Leaving out Firefox and WebKit, which need firefox-esr, webkit2gtk-driver and xvfb")
  list(FILTER page_tests EXCLUDE REGEX "/(firefox|webkit)[.]test")
endif()
foreach(file IN LISTS page_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME web_${name}
           COMMAND ${NODE} --enable-source-maps --test-reporter=spec ${bundles}/${name}.test.js)
  set_tests_properties(web_${name} PROPERTIES LABELS web FIXTURES_REQUIRED page
                       RESOURCE_LOCK chromium ENVIRONMENT "${page_environment}" TIMEOUT 900)
endforeach()
